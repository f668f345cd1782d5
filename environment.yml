# From the root of a checkout:
#   conda env create -f environment.yml && conda activate nncourse && jupyter lab notebooks
# Binder builds from this file too.
name: nncourse
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12 # Binder reads the version only from an exact pin.
  - anywidget>=0.9
  - filelock>=3.13
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.4
  - jupytext
  - markdown-it-py
  - matplotlib-base>=3.9
  - nbgrader>=0.9.5,<0.10
  - nh3>=0.3
  - nodejs>=20 # for `nncourse site`
  - numpy>=2.0
  - packaging>=22
  - platformdirs
  - psutil
  - rich>=13
  - scipy>=1.13
  - threadpoolctl
  - typer>=0.15
  - pip
  - pip:
      # The course itself, so that notebooks can import `helpers`. pip adds what is not above.
      - -e .
