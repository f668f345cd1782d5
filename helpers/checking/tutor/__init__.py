"""Works out what to tell a learner about an answer."""
