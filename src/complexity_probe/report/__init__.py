"""Results as people read them. Reports compute no verdict."""
