"""The steps of finding cards without a mat."""
