"""Files to and from a learning management system."""
