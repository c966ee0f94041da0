"""All that differs between FAC and RfA, behind one interface."""
