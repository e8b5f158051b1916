<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:flowable="http://flowable.org/bpmn" targetNamespace="shop">
  <process id="pay">
    <startEvent id="start"/>
    <sequenceFlow id="toCharge" sourceRef="start" targetRef="charge"/>
    <serviceTask id="charge" flowable:type="http" flowable:async="true">
      <extensionElements>
        <flowable:field name="requestMethod" stringValue="GET"/>
        <flowable:field name="requestUrl" expression="${url}"/>
      </extensionElements>
    </serviceTask>
    <sequenceFlow id="toEnd" sourceRef="charge" targetRef="end"/>
    <endEvent id="end"/>
  </process>
</definitions>
