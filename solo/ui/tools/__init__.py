"""The screens of `solo roll`, `solo playtest` and `solo devices test`."""
