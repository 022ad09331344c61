<!-- SPDX-License-Identifier: MIT -->
<!-- The manual's sidebar, and pages that say what a header or class is for before they list what it has. -->
<doxygenlayout version="1.0">
  <navindex>
    <tab type="mainpage" visible="yes" title=""/>
    <tab type="pages" visible="yes" title="Guides" intro=""/>
    <tab type="filelist" visible="yes" title="Headers" intro="Each header's page documents its names."/>
    <tab type="classlist" visible="yes" title="Types" intro="The structures of C, and the classes of C++."/>
    <tab type="globals" visible="yes" title="Index of C names" intro=""/>
    <tab type="examples" visible="yes" title="Examples" intro="Whole programs, which the tests build and run."/>
  </navindex>
  <class>
    <includes visible="yes"/>
    <detaileddescription title="Description"/>
    <memberdecl>
      <publictypes title="Types"/>
      <publicmethods title="Members"/>
      <publicstaticmethods title="Static members"/>
      <publicattributes title="Fields"/>
      <publicstaticattributes title="Constants"/>
    </memberdecl>
    <memberdef>
      <typedefs title="Types in detail"/>
      <constructors title="Constructors in detail"/>
      <functions title="Members in detail"/>
      <variables title="Fields in detail"/>
    </memberdef>
  </class>
  <file>
    <detaileddescription title="Description"/>
    <memberdecl>
      <functions title="Functions"/>
      <defines title="Macros"/>
      <classes visible="yes" title="Structures and classes"/>
      <typedefs title="Types"/>
      <enums title="Enumerations"/>
    </memberdecl>
    <memberdef>
      <functions title="Functions in detail"/>
      <defines title="Macros in detail"/>
      <typedefs title="Types in detail"/>
      <enums title="Enumerations in detail"/>
    </memberdef>
  </file>
</doxygenlayout>
