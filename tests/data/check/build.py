#!/usr/bin/env python3
"""Builds `bays`, `mended_bays`, `loose_ends` and `tied_ends` here, with your own OniSplit.

    ONISPLIT=OniSplit.exe tests/data/check/build.py

`bays` is a hall with one fault of rooms or ghosts in each bay, and `loose_ends` is a mod of the lab
whose records name what is not there. The other two are the same with `check`'s advice followed.
"""
import gzip, os, pathlib, shutil, subprocess, tempfile

HERE = pathlib.Path(__file__).resolve().parent
LAB = HERE.parents[2] / "data/lab/sources/level1"


def floor(x0, x1, z0, z1, y=0):
    return [(x0, y, z0), (x0, y, z1), (x1, y, z1), (x1, y, z0)]


def upright(x0, x1, z0=0, z1=None, low=0, high=30):
    z1 = z0 if z1 is None else z1
    return [(x0, low, z0), (x1, low, z1), (x1, high, z1), (x0, high, z0)]


def wall(x0, x1):
    return [upright(x0, x1, 1), upright(x1, x0, -1)]


ROOM, GHOST = floor(0, 80, -80, 0), upright(0, 80)
SOUND = [ROOM, GHOST]
L_SHAPE = [(0, 0, -80), (0, 0, 0), (40, 0, 0), (40, 0, -40), (80, 0, -40), (80, 0, -80)]
NEAR, FAR = floor(0, 80, -40, 0), floor(0, 80, -80, -40)
HALVES = [floor(0, 30, -80, 0), floor(30, 80, -80, 0)]
RAMP = [(0, 30, -60), (0, 0, 0), (80, 0, 0), (80, 30, -60)]
LANDING, AT_THE_TOP = floor(0, 80, -80, -60, 30), upright(0, 80, -60, low=30, high=60)
# Bay n starts at x = 100 n: its rooms and ghosts, the same mended, and its own quads.
BAYS = [
    (SOUND, SOUND, []),
    ([ROOM, [(0, 0, 0), (80, 1, 0), (80, 30, 0), (0, 30, 0)]], SOUND, []),  # out of level
    ([ROOM, upright(0, 80, low=-5)], SOUND, []),
    ([ROOM, upright(0, 80, low=19)], [ROOM, upright(0, 80, low=17)], []),
    ([ROOM, upright(0, 80, -1.5)], [ROOM, upright(0, 80, -0.5)], []),
    ([floor(0, 80, -80, -4), upright(0, 80, -2)], SOUND, []),  # across a gap
    ([ROOM, [(0, 0, 0), (80, 0, 0), (80, 30, 1), (0, 30, 1)]], SOUND, []),  # leaning
    (HALVES + [GHOST], HALVES + [upright(0, 30), upright(30, 80)], [upright(30, 30, -80, 0)]),
    ([ROOM, upright(0, 20)], [ROOM, upright(50, 80)], wall(-10, 40)),  # in a wall
    ([ROOM], SOUND, []),
    ([NEAR, FAR, upright(0, 80, -40, low=25, high=45)], [NEAR, FAR, GHOST, upright(0, 80, -40)], []),
    ([ROOM, upright(0, 30), upright(50, 80, 3)], [ROOM, upright(0, 30), upright(50, 80)], []),
    ([L_SHAPE, upright(0, 40)], [floor(0, 40, -40, 0), FAR, upright(0, 40), upright(0, 40, -40)], []),
    ([ROOM[::-1], GHOST], SOUND, []),
    ([floor(0, 80, -80, 0, -4.2), GHOST], [floor(0, 80, -80, 0, -4), GHOST], []),
    ([floor(0, 80, -80, 0, 0.7), GHOST], [floor(0, 80, -80, 0, 0.5), GHOST], []),
    ([ROOM], [ROOM], wall(-10, 90)),  # walled off, which is no fault
    ([L_SHAPE[2:] + L_SHAPE[:2], upright(0, 40)], SOUND, []),  # it turns inward at its second corner
    ([RAMP, LANDING, GHOST], [RAMP, LANDING, GHOST, AT_THE_TOP], [RAMP, LANDING]),
    ([RAMP, LANDING, upright(0, 80, 2), AT_THE_TOP], [RAMP, LANDING, GHOST, AT_THE_TOP], [RAMP, LANDING]),
]
WIDTH = 100 * len(BAYS)


def in_bays(column):
    return [[(x + 100 * n, y, z) for x, y, z in it] for n, bay in enumerate(BAYS) for it in bay[column]]


def obj(polygons):
    lines, count = ["o rooms"], 0
    for polygon in polygons:
        lines += ["v %g %g %g" % corner for corner in polygon]
        lines.append("f " + " ".join(str(count + 1 + i) for i in range(len(polygon))))
        count += len(polygon)
    return "\n".join(lines) + "\n"


def collada(quads):
    points = " ".join("%g %g %g" % corner for quad in quads for corner in quad)
    count = 4 * len(quads)
    return f"""<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.1"/><up_axis>Y_UP</up_axis></asset>
<library_images><image id="i"><init_from>wall.tga</init_from></image></library_images>
<library_effects><effect id="e"><profile_COMMON>
<newparam sid="s"><surface type="2D"><init_from>i</init_from></surface></newparam>
<newparam sid="t"><sampler2D><source>s</source></sampler2D></newparam><technique sid="c"><lambert>
<diffuse><texture texture="t" texcoord="uv"/></diffuse></lambert></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="pa" count="{3 * count}">{points}</float_array><technique_common>
<accessor source="#pa" count="{count}" stride="3"><param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<source id="u"><float_array id="ua" count="8">0 0 1 0 1 1 0 1</float_array><technique_common>
<accessor source="#ua" count="4" stride="2"><param name="S" type="float"/><param name="T" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<polylist material="m" count="{len(quads)}"><input semantic="VERTEX" source="#v" offset="0"/><input semantic="TEXCOORD" source="#u" offset="1"/>
<vcount>{"4 " * len(quads)}</vcount><p>{" ".join(f"{i} {i % 4}" for i in range(count))}</p></polylist>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="w"><node id="n"><instance_geometry url="#g"><bind_material><technique_common>
<instance_material symbol="m" target="#m"/></technique_common></bind_material></instance_geometry></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#w"/></scene></COLLADA>"""


def onisplit(work, *arguments):
    subprocess.run([os.environ["ONISPLIT"], *map(str, arguments)], cwd=work, check=True)


def build_bays(work, out, column):
    left, right = -20, WIDTH + 20
    sides = [upright(left, right, -90), upright(right, left, 50)]
    sides += [upright(left, left, 50, -90), upright(right, right, -90, 50)]
    (work / "env.dae").write_text(collada([floor(left, right, -90, 50)] + sides + in_bays(2)))
    (work / "rooms.obj").write_text(obj([floor(0, WIDTH, 0, 40)] + in_bays(column)))
    (work / "Physics.xml").write_text("<Oni><Physics/></Oni>")
    (work / "bays.xml").write_text("""<Oni><Level SharedPath="."><Environment>
        <Model><Import Path="env.dae"/></Model><Rooms><Import Path="rooms.obj"/></Rooms>
        </Environment><Sky>clear</Sky><Objects><Import>Physics.xml</Import></Objects></Level></Oni>""")
    shutil.copy(LAB / "images/wall.tga", work)
    onisplit(work, "-create:level", "oni", "bays.xml")
    onisplit(work, "-import:nosep", "oni", "level7_Final.dat")
    (out / "level7_Final.dat.gz").write_bytes(gzip.compress((work / "level7_Final.dat").read_bytes(), mtime=0))
    shutil.copy(work / "level7_Final.raw", out)


def build_ends(work, out, column):
    def edited(name, *edits):
        text = (LAB / "objects" / name).read_text()
        for old, *new in edits:
            assert old in text, old
            text = text.replace(old, new[column], 1)
        return text

    def events(*ids):
        return '<Events><Script Function="%s"/><UnlockDoor TargetId="%d"/><ActivateConsole TargetId="%d"/></Events>' % ids

    header = "<Header><Flags/><Position>0 0 40</Position><Rotation>0 0 0</Rotation></Header>"
    switches = [events("on_use", 9, 8), events("gate_in", 2, 1)]
    files = {
        "Character": edited(
            "Character.xml",
            ("<Class>lab_heavy<", "<Class>lab_haevy<", "<Class>lab_heavy<"),
            ("<PatrolPathId>1<", "<PatrolPathId>4<", "<PatrolPathId>1<"),
        ),
        "Door": edited("Door.xml", ("<Events />", *switches), ("<DoorId>1<", "<DoorId>7<", "<DoorId>1<")),
        "Trigger Volume": edited(
            "TriggerVolume.xml", ("Konoko Syndicate", "5", "5"), ("<ParentId>0<", "<ParentId>5<", "<ParentId>0<")
        ),
        "Patrol Path": edited(
            "PatrolPath.xml",
            ('<Pause Frames="30" />', '<GlanceAtFlagFor FlagId="900" Frames="5"/><CallScript ScriptId="3"/>',
             '<GlanceAtFlagFor FlagId="1" Frames="5"/>'),
        ),
        "Console": f"""<Oni><Objects><CONS>{header}<OSD><Class>desk</Class><ConsoleId>1</ConsoleId><Flags/>
            <InactiveTexture/><ActiveTexture/><TriggeredTexture/>{switches[column]}</OSD></CONS></Objects></Oni>""",
        "Trigger": f"""<Oni><Objects><TRIG>{header}<OSD><Class>beam</Class><TriggerId>1</TriggerId><Flags/>
            <LaserColor>255 0 0</LaserColor><StartPosition>0</StartPosition><Speed>1</Speed><EmitterCount>1</EmitterCount>
            <TimeOn>0</TimeOn><TimeOff>0</TimeOff>{switches[column]}</OSD></TRIG></Objects></Oni>""",
    }
    for name, text in files.items():
        (work / f"BINACJBO{name}.xml").write_text(text)
        onisplit(work, "-create", out, f"BINACJBO{name}.xml")


for build, names in [(build_bays, ["bays", "mended_bays"]), (build_ends, ["loose_ends", "tied_ends"])]:
    for column, name in enumerate(names):
        (HERE / name).mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory() as work:
            build(pathlib.Path(work), HERE / name, column)
