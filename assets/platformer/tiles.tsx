<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="64" columns="8">
 <image source="tiles.png" width="128" height="128"/>
 <tile id="16">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object>
  </objectgroup>
 </tile>
 <tile id="17">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,16 16,8 16,16"/></object>
  </objectgroup>
 </tile>
 <tile id="18">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,8 16,0 16,16 0,16"/></object>
  </objectgroup>
 </tile>
 <tile id="24">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,0 16,0 16,6 0,6"/></object>
  </objectgroup>
 </tile>
 <tile id="25">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,0 16,0 16,6 0,6"/></object>
  </objectgroup>
 </tile>
 <tile id="26">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,0 16,0 16,6 0,6"/></object>
  </objectgroup>
 </tile>
 <tile id="27">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,0 16,0 16,6 0,6"/></object>
  </objectgroup>
 </tile>
 <tile id="28">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,0 16,0 16,6 0,6"/></object>
  </objectgroup>
 </tile>
 <tile id="29">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,0 16,0 16,6 0,6"/></object>
  </objectgroup>
 </tile>
 <tile id="31">
  <animation>
   <frame tileid="31" duration="520"/>
   <frame tileid="32" duration="520"/>
  </animation>
 </tile>
 <tile id="33">
  <animation>
   <frame tileid="33" duration="610"/>
   <frame tileid="34" duration="610"/>
  </animation>
 </tile>
 <tile id="35">
  <animation>
   <frame tileid="35" duration="450"/>
   <frame tileid="36" duration="450"/>
  </animation>
 </tile>
 <tile id="39" type="Thorns">
 </tile>
 <tile id="40" type="Water">
  <animation>
   <frame tileid="40" duration="160"/>
   <frame tileid="41" duration="160"/>
   <frame tileid="42" duration="160"/>
   <frame tileid="43" duration="160"/>
  </animation>
 </tile>
 <tile id="44" type="Water">
 </tile>
 <tile id="45" type="Berry">
  <animation>
   <frame tileid="45" duration="180"/>
   <frame tileid="46" duration="180"/>
   <frame tileid="47" duration="180"/>
   <frame tileid="48" duration="180"/>
  </animation>
 </tile>
 <tile id="49" type="Mushroom">
 </tile>
 <tile id="50" type="Beetle">
  <animation>
   <frame tileid="50" duration="140"/>
   <frame tileid="51" duration="140"/>
  </animation>
 </tile>
 <tile id="52" type="Lamp">
 </tile>
 <tile id="54" type="Flag">
  <animation>
   <frame tileid="54" duration="120"/>
   <frame tileid="55" duration="120"/>
   <frame tileid="56" duration="120"/>
   <frame tileid="57" duration="120"/>
  </animation>
 </tile>
</tileset>
