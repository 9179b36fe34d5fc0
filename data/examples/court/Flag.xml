<?xml version="1.0" encoding="utf-8"?>
<Oni>
  <Objects>
    <FLAG>
      <Header>
        <Flags />
        <Position>-60 0 -30</Position>
        <Rotation>0 90 0</Rotation>
      </Header>
      <OSD>
        <Color>255 0 0</Color>
        <Prefix>CT</Prefix>
        <FlagId>1</FlagId>
        <Note />
      </OSD>
    </FLAG>
    <FLAG>
      <Header>
        <Flags />
        <Position>60 0 30</Position>
        <Rotation>0 270 0</Rotation>
      </Header>
      <OSD>
        <Color>255 0 0</Color>
        <Prefix>CT</Prefix>
        <FlagId>2</FlagId>
        <Note />
      </OSD>
    </FLAG>
    <FLAG>
      <Header>
        <Flags />
        <Position>-60 0 30</Position>
        <Rotation>0 90 0</Rotation>
      </Header>
      <OSD>
        <Color>255 0 0</Color>
        <Prefix>CT</Prefix>
        <FlagId>3</FlagId>
        <Note />
      </OSD>
    </FLAG>
  </Objects>
</Oni>
