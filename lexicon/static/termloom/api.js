const holder = document.getElementById("api");

SwaggerUIBundle({
  domNode: holder,
  url: holder.dataset.schema,
  // By default it would send the schema's address to a validator on the internet.
  validatorUrl: null,
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = holder.dataset.csrf;
    return request;
  },
});
