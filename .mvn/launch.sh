# Shared by ./millrace and ./bench: builds a module when it is missing or stale, then runs it.

launch() {
  module=$1
  shift
  stamp=$root/$module/target/launcher.stamp
  if [ ! -f "$stamp" ] || [ -n "$(changed_since "$stamp")" ]; then
    build
  fi
  # These commands are over before Java's optimising compiler would pay.
  case ${1:-} in diagnose | plan) JAVA_OPTS="-XX:TieredStopAtLevel=1 ${JAVA_OPTS:-}" ;; esac
  # The property keeps Java 24 and later from warning about Flink's use of Unsafe.
  # shellcheck disable=SC2086 # JAVA_OPTS holds several words.
  exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -Dsun.misc.unsafe.memory.access=allow ${JAVA_OPTS:-} \
    -jar "$root/$module/target/millrace-$module.jar" "$@"
}

changed_since() {
  find "$root/pom.xml" "$root"/*/pom.xml "$root"/*/src/main \
    "$root"/testbed/servers/*/pom.xml "$root"/benchmarks/*/pom.xml "$root"/benchmarks/*/src/main -newer "$1" | head -n 1
}

build() {
  echo "Building Millrace. The first build downloads its libraries." >&2
  mkdir -p "$root/$module/target"
  touch "$stamp.new"
  rm -f "$root/$module"/target/lib/millrace-*.jar
  if ! (cd "$root" && ./mvnw --batch-mode --quiet -Dquick -Dmaven.test.skip \
    --projects "$module" --also-make package </dev/null >&2); then
    echo "The build failed; Maven's messages are above. Millrace needs a JDK 17 or newer." >&2
    exit 1
  fi
  mv "$stamp.new" "$stamp"
}
