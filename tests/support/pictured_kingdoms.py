"""Puts a painted map under a kingdom, without finding its grid."""

from rules.model.map_picture import MapPicture


def picture_of(style, digest):
    return MapPicture(digest, style.size, style.centre(0, 0), style.across, style.down)
