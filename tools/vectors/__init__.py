"""Makes the test vectors and the worked example of the protocol."""
