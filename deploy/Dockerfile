FROM python:3.11-slim AS build
COPY . /src
RUN python -m venv /opt/seka && /opt/seka/bin/pip install --no-cache-dir /src

FROM python:3.11-slim
# Render's SSH needs a shell, a ~/.ssh and a home that is not the disk. No password matches "*", yet
# the account does not count as locked. A login shell resets PATH, hence the link.
RUN useradd --uid 10001 --home-dir /home/seka --shell /bin/bash --password '*' seka \
    && install --directory --owner seka --group seka --mode 700 /data /home/seka /home/seka/.ssh \
    && ln --symbolic /opt/seka/bin/seka /usr/local/bin/seka
COPY --from=build /opt/seka /opt/seka
# No SEKA_PORT, which would overrule the PORT of `seka run --platform`.
# No VOLUME either: a nameless one would pass for a disk that lasts, and Railway refuses the line.
ENV PATH=/opt/seka/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    SEKA_IN_IMAGE=1 \
    SEKA_HOST=0.0.0.0 \
    SEKA_DATA_DIR=/data
USER 10001
WORKDIR /data
EXPOSE 8080

# The image has no curl, and urllib would send this through a proxy if one is set.
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["python", "-c", "\
import http.client, os, socket, sys; \
own, given = os.environ.get('SEKA_PORT'), os.environ.get('PORT'); \
ports = (int(port.split()[0]) for port in ([own] if own else [given, '8080']) if port); \
port = next(port for port in ports if socket.socket().connect_ex(('127.0.0.1', port)) == 0); \
bot = http.client.HTTPConnection('127.0.0.1', port, timeout=4); \
bot.request('GET', '/readyz'); \
sys.exit(bot.getresponse().status != 200)"]

CMD ["seka", "run"]
