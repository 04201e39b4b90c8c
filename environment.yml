name: cardlib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - ipykernel>=6.29
  - ipywidgets>=8.1,<9
  - jupyterlab>=4.2,<5
  - matplotlib-base>=3.8
  - nbval>=0.11
  - numpy>=1.26
  - psutil>=5.9
  - segno>=1.6
  - voila>=0.5.11,<0.6
  - pip
  - pip:
      - --editable .
