"""What-ifs that become part of a record."""
