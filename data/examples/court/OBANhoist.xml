<?xml version="1.0" encoding="utf-8"?>
<Oni>
  <OBAN id="0">
    <Flags>NormalLoop Autostart</Flags>
    <InitialTransform>1 0 0 0 1 0 0 0 1 -40 28 0</InitialTransform>
    <BaseTransform>1 0 0 0 1 0 0 0 1 0 0 0</BaseTransform>
    <FrameLength>1</FrameLength>
    <FrameCount>161</FrameCount>
    <HalfStopFrame>0</HalfStopFrame>
    <KeyFrames>
      <OBANKeyFrame>
        <Rotation>0 0 0 -1</Rotation>
        <Translation>-40 28 0</Translation>
        <Time>0</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0 0 0 -1</Rotation>
        <Translation>40 28 0</Translation>
        <Time>160</Time>
      </OBANKeyFrame>
    </KeyFrames>
  </OBAN>
</Oni>
