"""Answers that come from running the engine with no screen: odds, forecasts, playtests."""
