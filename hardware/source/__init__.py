"""The source of every drawing, netlist, cut file and list in hardware/. `make hardware` builds them."""
