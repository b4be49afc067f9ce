"""The size limits for one submission. docs/collecting.md lists them."""

MAX_SOURCE_BYTES = 1_000_000  # a Python file, or an answer sheet
MAX_NOTEBOOK_BYTES = 30_000_000  # including outputs; its code has the limit MAX_CODE_CHARACTERS
MAX_DATA_FILE_BYTES = 2_000_000
MAX_TOTAL_SUPPORT_BYTES = 8_000_000  # support modules and data files together
MAX_SUPPORT_FILE_COUNT = 200
MAX_TOTAL_READ_BYTES = 12_000_000  # all the code and data that is read
MAX_TOTAL_NOTEBOOK_BYTES = 100_000_000
MAX_ARCHIVE_BYTES = 250_000_000  # all zips together, and their uncompressed contents
MAX_ZIP_INDEX_BYTES = 16_000_000  # a zip's central directory: about 100,000 members
MAX_ARCHIVE_DEPTH = 3
MAX_FILE_COUNT = 5_000  # excluding the contents of ignored directories
MAX_DIRECTORY_DEPTH = 32
MAX_FILENAME_LENGTH = 255
