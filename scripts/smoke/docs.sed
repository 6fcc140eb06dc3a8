# How the manual's commands and Java snippets are changed before they run, so that none needs a GPU, a cluster or minutes.
# All else runs as it is shown.

# Smaller jobs.
s/60000x60000/600x600/
s/4096x4096/512x512/
s/--random 1920x1080 -g 600/--random 192x108 -g 60/
s/--soups [0-9e]*/--soups 100/
s/--count 1e[6-9]/--count 1e3/
s/--steps [0-9]\{3,\}/--steps 20/
s/100_000/1_000/g
/lockstep .*price .*\.csv/s/$/ --paths 2000/
s/lockstep bench .*/& --list/
s/rng search --state-bits 1024 --seed 1/& --count 1/

# Stand-ins for what the reader supplies.
s| ~/| ./|g
s#lockstep bench \./patterns#mkdir -p patterns \&\& for name in caterpillar gemini; do lockstep life convert glider patterns/$name.rle; done \&\& &#
s/your-test-suite/head -c 4096/
s/^ssh .* lockstep /lockstep /
s/linux-x86_64/$(uname -s | tr A-Z a-z)-$(uname -m)/

# Other steps of ./check run these or their like.
/^\.\/check/d
/^scripts\/\(release\|battery\|practrand\)/d
/^mvn /d
/^cd viewer/d
/^npm /d
/^pip /d

# These need a GPU, or download something.
/^tests\/run/d
/^for archive in lockstep-/d
/^cd lockstep-/d
/--fetch-nvrtc/d
