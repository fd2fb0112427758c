"""The terminal stepper behind `replay -i`."""
