"""The lessons that come with nncourse: their masters, and what is generated from those."""
