"""What is neither product nor test. Nothing here is shipped."""
