"""Where random numbers come from. A source answers for dice and knows no rules."""
