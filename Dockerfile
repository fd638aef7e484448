FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/termloom \
    && /opt/termloom/bin/pip install --no-cache-dir --constraint /source/requirements.txt /source

FROM python:3.11-slim
COPY --from=build /opt/termloom /opt/termloom
RUN useradd --create-home --uid 1000 termloom \
    && install --directory --owner termloom --mode 700 /data /data/inbox /cache /kernels
# The kernels are compiled for any processor of this architecture, since the image may run on another than built it.
ENV PATH=/opt/termloom/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    TERMLOOM_HOME=/data \
    XDG_CACHE_HOME=/cache \
    NUMBA_CACHE_DIR=/kernels \
    NUMBA_CPU_NAME=generic
USER termloom
# In a home of its own, so that the image holds no secret key.
RUN TERMLOOM_HOME=/tmp/compiling termloom compile && rm -r /tmp/compiling
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["termloom"]
CMD ["serve", "--host", "0.0.0.0"]
