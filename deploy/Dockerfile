FROM python:3.12-slim
COPY . /source
RUN pip install --no-cache-dir "/source[lti,networks]" && rm -r /source \
    && useradd --create-home centiban && install -d -o centiban /data
USER centiban
ENV CENTIBAN_DATA=/data
CMD ["gunicorn", "cat_app.wsgi", "-c", "python:cat_app.gunicorn", "--bind", "0.0.0.0:8000"]
