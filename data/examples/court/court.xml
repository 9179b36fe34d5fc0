<?xml version="1.0" encoding="utf-8"?>
<Oni>
  <Level SharedPath="shared">
    <Environment>
      <Model>
        <Import Path="court.dae" />
      </Model>
      <Rooms>
        <Import Path="rooms.dae" />
      </Rooms>
    </Environment>
    <Sky>clear</Sky>
    <Objects>
      <Import>Flag.xml</Import>
      <Import>Character.xml</Import>
      <Import>Physics.xml</Import>
    </Objects>
  </Level>
</Oni>
