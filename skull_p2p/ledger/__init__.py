"""The signed log: its records, their one encoding, and the referee that judges them."""
