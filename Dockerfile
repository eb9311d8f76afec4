FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 \
    PIP_NO_CACHE_DIR=1 \
    DJANGO_SETTINGS_MODULE=podium.settings \
    PODIUM_DATA_DIR=/data \
    PODIUM_COMMAND="docker exec CONTAINER podium"

COPY requirements.txt /source/
RUN pip install --requirement /source/requirements.txt
COPY . /source
RUN pip install --no-deps /source \
    && useradd --uid 1000 --create-home podium \
    && install --directory --owner podium --mode 700 /data

USER podium
WORKDIR /home/podium
VOLUME /data
EXPOSE 8000
CMD ["podium", "serve"]
