# The server, with its data in /data. compose.yaml shows how to run it.
FROM docker.io/library/python:3.11-slim
COPY pyproject.toml setup.cfg README.md /source/
COPY door /source/door
COPY ansi /source/ansi
COPY data /source/data
RUN pip install --no-cache-dir '/source[ssh]' \
    && rm -r /source \
    && useradd --system --user-group dicedoor \
    && install -d -o dicedoor -g dicedoor /data
USER dicedoor
ENV DICEDOOR_DATA_DIR=/data
VOLUME /data
EXPOSE 2323 2222 8023
ENTRYPOINT ["dicedoor"]
CMD ["serve", "--host", "0.0.0.0", "--web-port", "8023", "--ssh-port", "2222"]
