#!/bin/sh
# Stands in for OniSplit, with what that made of data/examples/court: `built` and `without_kerb` by
# -create:level with -debug, and the two packed levels by `sim_pack`, as in docs/modding.md.
#     onisplit.sh FOLDER ARGUMENT...
# Each call is added to FOLDER/calls, and FOLDER/fault or packing-fault may name a way to go wrong.
set -eu
made=$(dirname "$0")
control=$1
shift
echo "$*" >>"$control/calls"

if [ "$1" = -create:level ]; then
    # As OniSplit does.
    mkdir -p "$(dirname "$3")/temp"
    echo "Reading environment..."
    cp "$made"/built/* "$2"
    grep -q 'id="kerb"' sources/*/court.dae || cp "$made"/without_kerb/* "$2"
    result=$2/AKEVcourt.oni fault=$control/fault
else
    packed=packed
    [ -z "$(find "$2" -name M3GMcrate_1.oni)" ] || packed=packed_repaired
    mkdir -p "$(dirname "$3")"
    cp "$made/$packed"/* "$(dirname "$3")"
    result=$3 fault=$control/packing-fault
fi

case $(cat "$fault" 2>/dev/null) in
slow) sleep 1 ;;
half) head -c 2000 "$result" >half && mv half "$result" ;;
nothing) rm "$result" ;;
killed) exit 3 ;;
warns) echo "BNV Builder: Ghost 'ghost_0' has no adjacencies at {10 2 -1} and {10 2 1}, ignoring" >&2 ;;
throws) cat >&2 <<'TRACE' ;;
System.FormatException: Konko is not a valid value name.
  at Oni.Metadata.MetaEnum.Parse[T] (System.String text) [0x00084] in <fdd41128>:0
  at Oni.Objects.Character.ReadOsd (System.Xml.XmlReader xml) [0x002f7] in <fdd41128>:0
TRACE
esac
