"""The projector and print layouts."""
