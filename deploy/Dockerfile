# Build it in an unpacked release: docker build -f deploy/Dockerfile -t millrace:0.1.0 .
FROM eclipse-temurin:17-jre

COPY . /opt/millrace
RUN install -d -o 10001 -g 10001 /var/lib/millrace

ENV PATH=/opt/millrace/bin:$PATH
USER 10001:10001
WORKDIR /var/lib/millrace
EXPOSE 8642
ENTRYPOINT ["millrace"]
