"""The pages and their API. It knows the table only by the protocols in `messages`."""
