"""Bytes to text and back, and replacing a file safely."""

from chinese_nlp_plugin.files.encodings import ForeignTextError
from chinese_nlp_plugin.files.lines import Line, read_blocks, read_lines, split_lines
from chinese_nlp_plugin.files.opening import StrPath, cause_of, is_among, open_input, read_bytes
from chinese_nlp_plugin.files.replacing import check_replaceable, replacing_file, replacing_folder
from chinese_nlp_plugin.files.whole import DecodedText, decode, read_text

__all__ = [
    "DecodedText",
    "ForeignTextError",
    "Line",
    "StrPath",
    "cause_of",
    "check_replaceable",
    "decode",
    "is_among",
    "open_input",
    "read_blocks",
    "read_bytes",
    "read_lines",
    "read_text",
    "replacing_file",
    "replacing_folder",
    "split_lines",
]
