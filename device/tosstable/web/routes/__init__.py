"""The API's routes, by who may use them."""
