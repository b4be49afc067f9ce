# Only the streams of an imported solution are captured, not its descriptors.
def warn_user(): os.write(2, b"careful\n")
