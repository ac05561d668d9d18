FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir /source \
    && useradd --system kingdom-bot \
    && install --directory --owner kingdom-bot /data

USER kingdom-bot
# Holds the database and its backups.
VOLUME /data
WORKDIR /data
ENTRYPOINT ["kingdom-bot"]
