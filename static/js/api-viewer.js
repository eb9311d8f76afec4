const viewer = document.getElementById("viewer");

// With no validatorUrl, the viewer would send this server's address to swagger.io.
SwaggerUIBundle({ domNode: viewer, url: viewer.dataset.document, validatorUrl: null, deepLinking: true, tagsSorter: "alpha", defaultModelsExpandDepth: 0 });
