from io import BytesIO

from PIL import Image


def saved(image, format_="PNG", **options):
    file = BytesIO()
    image.save(file, format_, **options)
    return file.getvalue()


def picture(format_="PNG", size=(60, 30), mode="RGB", colour="red", **options):
    return saved(Image.new(mode, size, colour), format_, **options)
