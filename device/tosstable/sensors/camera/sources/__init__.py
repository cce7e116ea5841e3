"""Where frames come from: the Pi's camera, a USB webcam, a video or a folder."""
