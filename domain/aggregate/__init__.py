"""The event-sourced game: commands in, events out. Only this folder of the domain needs the
`eventsourcing` library."""
