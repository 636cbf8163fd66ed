FROM python:3.11-slim AS build
COPY . /src
RUN --mount=type=cache,target=/root/.cache/pip \
    python -m venv /opt/seka && /opt/seka/bin/pip install /src

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home --home-dir /data --shell /usr/sbin/nologin seka \
    && install --directory --owner seka --group seka --mode 700 /data
COPY --from=build /opt/seka /opt/seka
ENV PATH=/opt/seka/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    SEKA_HOST=0.0.0.0 \
    SEKA_PORT=8080 \
    SEKA_DATA_DIR=/data
USER 10001
WORKDIR /data
EXPOSE 8080

# The image has no curl, and urllib would send this through a proxy if one is set.
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["python", "-c", "\
import http.client, os, sys; \
bot = http.client.HTTPConnection('127.0.0.1', int(os.environ['SEKA_PORT']), timeout=4); \
bot.request('GET', '/readyz'); \
sys.exit(bot.getresponse().status != 200)"]

CMD ["seka", "run"]
