"""Works out what a stored game becomes when it is entered anew. Nothing here keeps anything."""
