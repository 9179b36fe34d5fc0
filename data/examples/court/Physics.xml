<?xml version="1.0" encoding="utf-8"?>
<Oni>
  <Physics>
    <Object Name="crate">
      <ScriptId>1</ScriptId>
      <Physics>Newton</Physics>
      <Position>-30 10 35</Position>
      <Geometry>crate</Geometry>
    </Object>
    <Object Name="load">
      <ScriptId>2</ScriptId>
      <Physics>Animated</Physics>
      <Position>-40 28 0</Position>
      <Geometry>load</Geometry>
      <Animation>hoist</Animation>
    </Object>
  </Physics>
</Oni>
