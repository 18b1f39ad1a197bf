# From the folder that holds this file:
#   conda env create -f environment.yml && conda activate lassoviz && lassoviz lab
name: lassoviz
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - anywidget>=0.9.18
  - ipywidgets>=7.7.1
  - jupyterlab>=4.4.10
  - lazy-loader>=0.4
  - matplotlib-base>=3.10
  - nbconvert-core>=7.16.6
  - nodejs  # its npm fetches the Python that the site runs
  - numpy>=2.0
  - pandas>=2.2.2
  - pillow>=11
  - pyarrow>=14
  - scikit-learn>=1.6
  - scipy>=1.14
  - tqdm>=4.66
  - pip
  - pip:
      - .  # lassoviz itself, with the few small libraries that conda-forge lacks
