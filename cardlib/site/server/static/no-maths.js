// Voila loads MathJax for every page. A page with no maths is given this in its place.
window.MathJax = { Hub: { Config() {}, Configured() {}, Queue() {}, Register: { StartupHook() {} } } };
