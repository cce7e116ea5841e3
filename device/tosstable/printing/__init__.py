"""The mat on paper."""
