// Points to the chat if nothing else has come. It is written for any browser, as the rest may not run.

setTimeout(function () {
  var lines = document.querySelectorAll("#last-resort p");
  var found = /language_code%2522%253A%2522(\w\w)/.exec(location.hash);
  var code = found ? found[1] : navigator.language.slice(0, 2);
  (document.querySelector('#last-resort p[lang="' + code + '"]') || lines[0]).removeAttribute("hidden");
}, 8000);
