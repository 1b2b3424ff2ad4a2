FROM debian:12

# All that a student's commands need, so that ./run has nothing to ask for.
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates git sudo g++ make cmake gdb \
      tmux unzip libfmt-dev libcli11-dev nlohmann-json3-dev libgtest-dev libgmock-dev \
      libbenchmark-dev libarchive-dev libutfcpp-dev libutf8proc-dev libseccomp-dev \
      libcmark-gfm-dev libcmark-gfm-extensions-dev similarity-tester \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --create-home --shell /bin/bash student \
 && echo 'student ALL=(root) NOPASSWD:ALL' >/etc/sudoers.d/student

ENV LANG=C.UTF-8
