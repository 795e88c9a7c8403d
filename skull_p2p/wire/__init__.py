"""What may travel on a link: frames, the handshake, features, limits, and the rules for names."""
