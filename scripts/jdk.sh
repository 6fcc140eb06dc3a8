# shellcheck shell=sh
# Sourced by the other scripts: finds the JDK that builds and runs Lockstep.

is_jdk_25() {
    [ -x "$1/bin/javac" ] && [ -r "$1/release" ] && grep -q '^JAVA_VERSION="25[."-]' "$1/release"
}

# Prints the home of the javac on the PATH.
jdk_on_path() {
    javac=$(command -v javac) && javac=$(readlink -f "$javac") && printf '%s\n' "${javac%/bin/javac}"
}

# Exports JAVA_HOME, or says how to get a JDK and exits.
use_jdk() {
    for candidate in "${JAVA_HOME:-}" "$(jdk_on_path)" "${CONDA_PREFIX:-}/lib/jvm" \
        /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* /usr/local/*jdk* \
        "${SDKMAN_DIR:-${HOME:-}/.sdkman}"/candidates/java/* "${HOME:-}"/.jdks/* \
        "${HOME:-}"/.asdf/installs/java/* "${HOME:-}"/.local/share/mise/installs/java/* \
        /Library/Java/JavaVirtualMachines/*/Contents/Home "${HOME:-}"/Library/Java/JavaVirtualMachines/*/Contents/Home \
        /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
        if is_jdk_25 "$candidate"; then
            JAVA_HOME=$(CDPATH='' cd -P "$candidate" && pwd)
            export JAVA_HOME
            return
        fi
    done
    cat >&2 <<'END'
lockstep: no JDK 25 was found. Install one, and set JAVA_HOME to it if it is in an unusual place:
  apt install openjdk-25-jdk-headless
  conda install -c conda-forge openjdk=25
  brew install openjdk@25
The release archive brings its own Java, and needs none of this.
END
    exit 3
}

need_maven() {
    command -v mvn >/dev/null && return
    echo "lockstep: building needs Maven 3.8 or later on the PATH: install the package 'maven'" >&2
    exit 3
}
