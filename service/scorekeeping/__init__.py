"""Results on their way into the store, tournaments, and the games that standings count."""
