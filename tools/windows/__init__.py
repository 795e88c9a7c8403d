"""Runs skull-p2p on a Windows Python, under Wine."""
