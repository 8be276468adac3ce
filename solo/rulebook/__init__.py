"""What a rule system is made of, and the parts that the systems share."""
