"""The full screen, plain and JSON front ends, over one view of the table and one command parser."""
